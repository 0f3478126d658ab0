# The routes of a study.
class AnalysesController < ActionController::API
  def index
    render json: Analysis.all
  end

  def show
    render json: { analysis: analysis }
  end

  def create
    fields = params.require(:analysis).permit!.to_h.merge(project_id: params[:project_id])
    render json: Analysis.create!(fields), status: :created
  end

  def destroy
    analysis.destroy
    head :no_content
  end

  def upload
    FileUtils.mkdir_p(File.dirname(analysis.zip_path))
    File.binwrite(analysis.zip_path, params.require(:file).read)
    analysis.update!(seed_zip_file_name: 'seed.zip')
    render json: analysis, status: :created
  end

  def download_analysis_zip
    send_data File.binread(analysis.zip_path), filename: 'analysis.zip'
  end

  def action
    case params[:analysis_action]
    when 'start' then analysis.start(params.fetch(:analysis_type, 'batch_run'), params.permit!.to_h)
    when 'stop' then analysis.stop
    end
    render json: { code: 200, analysis: analysis }
  end

  # The answer has another shape when there is exactly one analysis.
  def status
    found = (params[:id] ? Analysis.where(id: params[:id]) : Analysis.all).map { |each| summary(each) }
    render json: found.one? ? { analysis: found.first } : { analyses: found }
  end

  private

  def analysis
    @analysis ||= Analysis.find(params[:id])
  end

  def summary(study)
    jobs = study.steps.map { |job| job.attributes.slice('index', 'analysis_type', 'status', 'status_message') }
    points = study.data_points.in(status: params[:jobs] ? [params[:jobs]] : DataPoint::STATES).map do |point|
      point.attributes.slice('_id', 'name', 'analysis_id', 'status', 'status_message').merge(id: point.id)
    end
    {
      _id: study.id, id: study.id, status: study.status, analysis_type: jobs.last&.fetch('analysis_type') || 'unknown',
      run_flag: study.run_flag, total_datapoints: points.size, jobs: jobs, data_points: points
    }
  end
end
